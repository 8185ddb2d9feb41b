/** The rules of a record. Text that is no record has none, and the server says why. */
export function rulesOf(record: string): Record<string, unknown> {
  try {
    return JSON.parse(record).rules ?? {};
  } catch {
    return {};
  }
}
