package io.spindle.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.column.Bytes;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipException;

/** Bytes as text, in the charset that the user named. Nothing is guessed or replaced. */
public final class Decoding {
  static final String BYTE_ORDER_MARK = "\uFEFF";

  private static final int LARGEST_FILE = 700 << 20;

  private Decoding() {}

  /** The whole file, without its byte order mark. */
  public static String readAll(DataFile file, Charset charset) {
    byte[] bytes;
    try (DataFile.Contents contents = file.open()) {
      if (contents.size() > LARGEST_FILE) {
        throw new SpindleException(
            ErrorCode.LIMIT_EXCEEDED,
            file.name()
                + " is over the "
                + (LARGEST_FILE >> 20)
                + " MB that can be decoded at once; import and cursor have no limit");
      }
      bytes = new byte[(int) contents.size()];
      contents.read(0, bytes, 0, bytes.length);
    }
    ByteBuffer input = ByteBuffer.wrap(bytes);
    try {
      // The lenient decoding is much quicker, and leaves this mark wherever the strict one might
      // fail.
      String text = new String(bytes, charset);
      text = text.indexOf('\uFFFD') < 0 ? text : charset.newDecoder().decode(input).toString();
      return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    } catch (CharacterCodingException failure) {
      long line = (new String(bytes, 0, input.position(), charset) + "?").lines().count();
      throw new SpindleException(
          ErrorCode.BAD_DATA, file.name() + ", line " + line + ": " + complaint(charset), failure);
    }
  }

  /** The file as a reader of text needs it: in UTF-8, and unpacked if it is named as gzip. */
  public static DataFile asUtf8(DiskFile file, Charset charset, Path spillFolder) {
    if (charset.equals(UTF_8) && !Gzip.isNamed(file.name())) {
      return file;
    }
    file.open().close();
    try (InputStream stored = Files.newInputStream(file.path());
        InputStream in = Gzip.isNamed(file.name()) ? Gzip.unpacking(stored) : stored) {
      return ScratchFile.of(
          file.name(),
          spillFolder,
          out -> {
            if (charset.equals(UTF_8)) {
              in.transferTo(out);
            } else {
              recode(in, charset, out, file.name());
            }
          });
    } catch (ZipException | EOFException damage) {
      throw new SpindleException(
          ErrorCode.BAD_DATA,
          file.name() + " is not gzip, or is damaged or cut short: " + damage.getMessage(),
          damage);
    } catch (IOException failure) {
      throw file.failed("read", failure);
    }
  }

  public static String complaint(Charset charset) {
    return "the bytes are not "
        + charset.name()
        + " text; name the file's charset, such as windows-1252, GBK or UTF-16, as in"
        + " file(\"a.csv\":\"GBK\") or with the option encoding";
  }

  /** A reader would drop the text just before a bad byte, and with it the count of lines. */
  private static void recode(InputStream in, Charset charset, OutputStream out, String name)
      throws IOException {
    CharsetDecoder decoder = charset.newDecoder();
    ByteBuffer bytes = ByteBuffer.allocate(Gzip.BUFFER_BYTES);
    CharBuffer chars =
        CharBuffer.allocate((int) (bytes.capacity() * decoder.maxCharsPerByte()) + 1);
    long line = 1;
    char previous = 0;
    for (boolean ended = false; !ended; bytes.compact()) {
      int count = in.read(bytes.array(), bytes.position(), bytes.remaining());
      ended = count < 0;
      bytes.position(bytes.position() + Math.max(0, count)).flip();
      boolean isBad = decoder.decode(bytes, chars.clear(), ended).isError();
      String text = chars.flip().toString();
      for (int i = 0; i < text.length(); previous = text.charAt(i++)) {
        line += text.charAt(i) == '\r' || (text.charAt(i) == '\n' && previous != '\r') ? 1 : 0;
      }
      if (isBad) {
        throw new SpindleException(
            ErrorCode.BAD_DATA, name + ", line " + line + ": " + complaint(charset));
      }
      out.write(text.getBytes(UTF_8));
    }
  }

  /** The index of the first byte in the range that is not valid UTF-8, or -1. */
  public static int firstInvalid(byte[] bytes, int from, int to) {
    if (isAscii(bytes, from, to)) {
      return -1;
    }
    ByteBuffer input = ByteBuffer.wrap(bytes, from, to - from);
    CharBuffer discarded = CharBuffer.allocate(Math.min(to - from, 1 << 12) + 1);
    var decoder = UTF_8.newDecoder();
    while (input.hasRemaining()) {
      if (decoder.decode(input, discarded.clear(), true).isError()) {
        return input.position();
      }
    }
    return -1;
  }

  /** Looks at up to seven bytes beyond the range, which at worst costs a needless decoding. */
  private static boolean isAscii(byte[] bytes, int from, int to) {
    long seen = 0;
    for (int i = from; i < to; i += Long.BYTES) {
      seen |= Bytes.getLong(bytes, i);
    }
    return (seen & Bytes.TOPS) == 0;
  }
}
