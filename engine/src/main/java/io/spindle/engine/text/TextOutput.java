package io.spindle.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.Charset;

/** Text on its way to a file. What is already in the file's charset is not decoded. */
public final class TextOutput extends BufferedWriter {
  private final OutputStream bytes;
  private final boolean isUtf8;

  /** Produces the text of a write. */
  public interface Writing {
    void writeTo(TextOutput out) throws IOException;
  }

  private TextOutput(OutputStream bytes, Charset charset) {
    super(new OutputStreamWriter(bytes, charset.newEncoder()));
    this.bytes = bytes;
    this.isUtf8 = charset.equals(UTF_8);
  }

  /** The bytes of some text, packed if the file is named as gzip. */
  public static DiskFile.Writing bytesOf(DiskFile file, Charset charset, Writing writing) {
    if (!charset.canEncode()) {
      throw new SpindleException(
          ErrorCode.UNSUPPORTED, "the charset " + charset + " can be read but not written");
    }
    return Gzip.ifNamed(
        file,
        stream -> {
          try (TextOutput out = new TextOutput(stream, charset)) {
            writing.writeTo(out);
          }
        });
  }

  static void append(Appendable out, LineBuffer lines) throws IOException {
    if (out instanceof TextOutput text && text.isUtf8) {
      text.flush();
      text.bytes.write(lines.bytes(), 0, lines.size());
    } else {
      out.append(new String(lines.bytes(), 0, lines.size(), UTF_8));
    }
  }
}
