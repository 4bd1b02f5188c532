package io.spindle.engine.error;

/**
 * A place in the user's program.
 *
 * @param place what to call it, such as {@code report.spl, cell A5}
 * @param text the expression or statement as written
 * @param start the index in {@code text} of the first character to mark
 * @param end the index after the last one
 */
public record Origin(String place, String text, int start, int end) {
  private static final int CONTEXT = 60;

  @Override
  public String toString() {
    return place + ": " + Passwords.hidden(text);
  }

  /** The text around the place, and under it a line of markers. */
  String excerpt() {
    String text = Passwords.hidden(this.text);
    int first = Math.clamp(start, 0, text.length());
    int last = Math.clamp(end, first, Math.min(text.length(), first + 2 * CONTEXT));
    int from = Math.max(0, first - CONTEXT);
    int to = Math.min(text.length(), last + CONTEXT);
    String before = (from > 0 ? "…" : "") + text.substring(from, first);
    String line = before + text.substring(first, to) + (to < text.length() ? "…" : "");
    String markers = " ".repeat(before.length()) + "^".repeat(Math.max(1, last - first));
    return "  " + line.replaceAll("\\p{Cntrl}", " ") + "\n  " + markers;
  }
}
