package io.spindle.engine.text;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A file on disk.
 *
 * @param name the name as the user wrote it
 */
public record DiskFile(String name, Path path) implements DataFile {
  /** From this length, mapping beats reading: orders.tbl is copied in a quarter of the time. */
  private static final int SMALLEST_MAPPED = 1 << 18;

  private static final String SHRANK = "it became shorter while it was being read";

  /** Produces the bytes of a write. */
  public interface Writing {
    void writeTo(OutputStream out) throws IOException;
  }

  @Override
  public Contents open() {
    try {
      if (!attributes().isRegularFile()) {
        throw new IOException(
            Files.isDirectory(path) ? "it is a folder" : "it is not a regular file");
      }
      return new OpenFile(FileChannel.open(path));
    } catch (IOException failure) {
      throw failed("read", failure);
    }
  }

  /** Replaces the contents, making missing folders. If writing fails, the file stays as it was. */
  public void replace(Writing writing) {
    stage(
        writing,
        (staged, target) -> {
          if (Files.exists(target)
              && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(staged, Files.getPosixFilePermissions(target));
          }
          Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
        });
  }

  /** Adds to the contents, once all that is to be added has been produced. */
  public void append(Writing writing) {
    stage(
        writing,
        (staged, target) -> {
          try (OutputStream out =
              Files.newOutputStream(target, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            Files.copy(staged, out);
          }
        });
  }

  /** The error for a failed attempt to {@code verb} this file. */
  public SpindleException failed(String verb, IOException failure) {
    if (failure instanceof ClosedByInterruptException) {
      return new SpindleException(ErrorCode.CANCELLED, "interrupted", failure);
    }
    String reason =
        switch (failure) {
          case NoSuchFileException _ -> "there is no such file";
          case AccessDeniedException _ -> "permission denied";
          case FileAlreadyExistsException other -> other.getFile() + " is in the way";
          case FileSystemException other when other.getReason() != null -> other.getReason();
          case ClosedChannelException _ -> "an earlier write was cancelled";
          case CharacterCodingException _ -> "its charset lacks a character of the text";
          default -> String.valueOf(failure.getMessage());
        };
    return new SpindleException(
        ErrorCode.FILE_ACCESS, "cannot " + verb + " " + name + ": " + reason, failure);
  }

  private interface Commit {
    void apply(Path staged, Path target) throws IOException;
  }

  private void stage(Writing writing, Commit commit) {
    try {
      Path target = writableTarget();
      Path folder = requireNonNull(target.getParent());
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      // Files.createTempFile would leave the new file readable by its owner alone.
      Path staged =
          folder.resolve(
              ".spindle-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
      try {
        try (OutputStream out = Files.newOutputStream(staged, StandardOpenOption.CREATE_NEW)) {
          writing.writeTo(out);
        }
        commit.apply(staged, target);
      } finally {
        Files.deleteIfExists(staged);
      }
    } catch (IOException failure) {
      throw failed("write", failure);
    }
  }

  /** A rename would replace a link, a device or a read-only file instead of honouring it. */
  public Path writableTarget() throws IOException {
    if (!Files.exists(path)) {
      return path.toAbsolutePath();
    }
    if (!Files.isRegularFile(path)) {
      throw new IOException("it is not a regular file");
    }
    if (!Files.isWritable(path)) {
      throw new AccessDeniedException(name);
    }
    return path.toRealPath();
  }

  /** Reads exactly {@code length} bytes. */
  static void read(FileChannel channel, long position, byte[] target, int offset, int length)
      throws IOException {
    if (length >= SMALLEST_MAPPED) {
      copyMapped(channel, position, target, offset, length);
      return;
    }
    ByteBuffer rest = ByteBuffer.wrap(target, offset, length);
    while (rest.hasRemaining()) {
      if (channel.read(rest, position + length - rest.remaining()) < 0) {
        throw new IOException(SHRANK);
      }
    }
  }

  /** Unmapping at once keeps the file out of the process's resident memory. */
  private static void copyMapped(
      FileChannel channel, long position, byte[] target, int offset, int length)
      throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment mapped = channel.map(FileChannel.MapMode.READ_ONLY, position, length, arena);
      MemorySegment.copy(mapped, ValueLayout.JAVA_BYTE, 0, target, offset, length);
    } catch (InternalError fault) {
      throw new IOException(SHRANK, fault);
    }
  }

  private BasicFileAttributes attributes() throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class);
  }

  private final class OpenFile implements Contents {
    private final FileChannel channel;
    private final long size;

    OpenFile(FileChannel channel) throws IOException {
      this.channel = channel;
      this.size = channel.size();
    }

    @Override
    public long size() {
      return size;
    }

    @Override
    public Object version() {
      try {
        BasicFileAttributes now = attributes();
        return Arrays.asList(now.size(), now.lastModifiedTime(), now.fileKey());
      } catch (IOException failure) {
        throw failed("read", failure);
      }
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) {
      try {
        DiskFile.read(channel, position, target, offset, length);
      } catch (IOException failure) {
        throw failed("read", failure);
      }
    }

    @Override
    public void close() {
      try {
        channel.close();
      } catch (IOException failure) {
        throw failed("close", failure);
      }
    }
  }
}
