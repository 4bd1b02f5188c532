package io.spindle.spl.library.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.text.DataFile;
import io.spindle.engine.text.DiskFile;
import io.spindle.engine.text.TextOutput;
import io.spindle.engine.value.ValueText;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.runtime.Kind;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What {@code file(name:charset)} gives. The file need not exist. */
public record FileValue(DiskFile disk, Charset charset) {
  public static final Kind<FileValue> KIND = Kind.of("f", "a file", FileValue.class);

  /** The UTF-8 file of this name, which is relative to the main folder. */
  public static FileValue named(String name, Frame frame) {
    return new FileValue(new DiskFile(name, resolve(frame.session().directory(), name)), UTF_8);
  }

  static Path resolve(Path folder, String name) {
    try {
      return folder.resolve(name).toAbsolutePath();
    } catch (InvalidPathException invalid) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT,
          ValueText.brief(name) + " is not a file name: " + invalid.getReason(),
          invalid);
    }
  }

  FileValue withCharset(String name) {
    try {
      return new FileValue(disk, Charset.forName(name));
    } catch (IllegalArgumentException unknown) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT, "there is no charset " + ValueText.brief(name), unknown);
    }
  }

  public Path path() {
    return disk.path();
  }

  boolean exists() {
    return Files.isRegularFile(path());
  }

  /** The size in bytes, which is 0 for a missing file. */
  long size() {
    BasicFileAttributes attributes = attributes();
    return attributes == null ? 0 : attributes.size();
  }

  /** Null unless it {@link #exists}. */
  @Nullable BasicFileAttributes attributes() {
    try {
      BasicFileAttributes attributes = Files.readAttributes(path(), BasicFileAttributes.class);
      return attributes.isRegularFile() ? attributes : null;
    } catch (IOException _) {
      return null;
    }
  }

  /** Whether there is text after the last line end. */
  boolean endsInsideLine() {
    if (size() == 0) {
      return false;
    }
    byte[] lineFeed = "\n".getBytes(encodable());
    try (DataFile.Contents contents = disk.open()) {
      byte[] last = new byte[(int) Math.min(lineFeed.length, contents.size())];
      contents.read(contents.size() - last.length, last, 0, last.length);
      return !Arrays.equals(last, lineFeed);
    }
  }

  /** Replaces the text, or adds to it. If writing fails, the file stays as it was. */
  void write(boolean append, TextOutput.Writing writing) {
    boolean startsWithMark = "aa".getBytes(encodable()).length != 2 * "a".getBytes(charset).length;
    if (append && startsWithMark && size() > 0) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT,
          "to add to " + this + ", name its charset with the byte order, as in \"UTF-16LE\"");
    }
    DiskFile.Writing bytes = TextOutput.bytesOf(disk, charset, writing);
    if (append) {
      disk.append(bytes);
    } else {
      disk.replace(bytes);
    }
  }

  /** Refuses an option that asks for a kind of file other than text. */
  static void requireText(Call call) {
    if (call.options().contains("b")) {
      throw new SpindleException(
          ErrorCode.UNSUPPORTED, "option b is only for import, cursor and export on a file");
    }
  }

  private Charset encodable() {
    if (!charset.canEncode()) {
      throw new SpindleException(
          ErrorCode.UNSUPPORTED, "the charset " + charset + " can be read but not written");
    }
    return charset;
  }

  @Override
  public String toString() {
    return disk.name();
  }
}
