import { Fragment, type JSX } from "preact";
import { Problem } from "../Forms";

/** After an underscore, once a name has run for twelve characters. */
const IN_LONG_NAME = /(?<=\S{11}_)/;

/** Text that may hold the names of files or columns. A long one wraps at its underscores, and not within a word. */
export function Name({ text }: { text: string }): JSX.Element {
  return (
    <>
      {text.split(IN_LONG_NAME).map((word, index) => (
        <Fragment key={index}>
          {index > 0 && <wbr />}
          {word}
        </Fragment>
      ))}
    </>
  );
}

/** A problem that may name a file. */
export function Fault({ text }: { text: string }): JSX.Element {
  return <Problem text={text && <Name text={text} />} />;
}
