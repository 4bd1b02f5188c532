package io.spindle.engine.text;

import io.spindle.engine.error.SpindleException;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that are made once and then read anywhere, such as those of an unpacked file. Unless they
 * are few, they lie in a file without a name, which goes when nothing can read it any more.
 */
final class ScratchFile implements DataFile, DataFile.Contents {
  private static final int MOST_IN_MEMORY = 1 << 14;
  private static final long BYTES_BETWEEN_COLLECTIONS = 1L << 30;
  private static final Cleaner CLEANER = Cleaner.create();

  /** The collector does not feel the disk, so it is called as it is for direct buffers. */
  private static final AtomicLong WRITTEN_SINCE_COLLECTION = new AtomicLong();

  private final String name;
  private final DiskFile place;
  private byte[] first = {};
  private @Nullable FileChannel rest;
  private long size;

  private ScratchFile(String name, Path folder) {
    this.name = name;
    this.place =
        new DiskFile(
            "a copy of " + name + " in " + folder, folder.resolve("spindle-" + UUID.randomUUID()));
  }

  /** An {@code IOException} is one of the writing's own; the copy's are already worded. */
  static ScratchFile of(String name, Path folder, DiskFile.Writing writing) throws IOException {
    if (WRITTEN_SINCE_COLLECTION.get() > BYTES_BETWEEN_COLLECTIONS) {
      WRITTEN_SINCE_COLLECTION.set(0);
      System.gc();
    }
    ScratchFile file = new ScratchFile(name, folder);
    try {
      writing.writeTo(file.new Filling());
    } catch (IOException | SpindleException failure) {
      release(file.rest);
      throw failure;
    }
    return file;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Contents open() {
    return this;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public Object version() {
    return this;
  }

  @Override
  public void read(long position, byte[] target, int offset, int length) {
    int held = Math.clamp(first.length - position, 0, length);
    if (held > 0) {
      System.arraycopy(first, (int) position, target, offset, held);
    }
    if (rest != null && length > held) {
      try {
        DiskFile.read(rest, position + held - first.length, target, offset + held, length - held);
      } catch (IOException failure) {
        throw place.failed("read", failure);
      } finally {
        Reference.reachabilityFence(this);
      }
    }
  }

  @Override
  public void close() {}

  private static void release(@Nullable FileChannel channel) {
    try (channel) {
      // Closing deletes it.
    } catch (IOException _) {
      // Nothing is left to do with a file that no one can read.
    }
  }

  private final class Filling extends OutputStream {
    @Override
    public void write(int b) {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      size += length;
      if (size <= MOST_IN_MEMORY) {
        first = Arrays.copyOf(first, (int) size);
        System.arraycopy(bytes, offset, first, first.length - length, length);
        return;
      }
      try {
        FileChannel channel = rest == null ? create() : rest;
        for (ByteBuffer left = ByteBuffer.wrap(bytes, offset, length); left.hasRemaining(); ) {
          WRITTEN_SINCE_COLLECTION.addAndGet(channel.write(left));
        }
      } catch (IOException failure) {
        throw place.failed("write", failure);
      }
    }

    private FileChannel create() throws IOException {
      FileChannel channel =
          FileChannel.open(
              place.path(),
              StandardOpenOption.CREATE_NEW,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
      CLEANER.register(ScratchFile.this, () -> release(channel));
      rest = channel;
      return channel;
    }
  }
}
