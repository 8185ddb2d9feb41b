import { render } from "preact";
import "./styles/base.css";
import { App } from "./App";
import { messageOf } from "./api";
import { applyTheme } from "./theme";
import { greet } from "./welcome";

const root = document.getElementById("app") ?? document.body;
applyTheme();
greet().then(
  () => render(<App />, root),
  (error: unknown) => render(<p role="alert">{messageOf(error)}</p>, root),
);
