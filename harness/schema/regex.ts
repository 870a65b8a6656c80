/** Unicode mode is needed for `\p{L}`, yet it rejects common escapes such as `\-`. Pages write both. */
export function regexOf(source: string, flags = ''): RegExp {
  try {
    return new RegExp(source, `${flags}u`);
  } catch {
    return new RegExp(source, flags);
  }
}
