package io.spindle.engine.text;

/** A text that ends before its last lines. */
record WithoutFooter(DataFile whole, long size) implements DataFile {
  private static final int BLOCK = 1 << 12;

  /** Blank lines do not count. */
  static DataFile of(DataFile whole, int lines) {
    if (lines == 0) {
      return whole;
    }
    try (Contents contents = whole.open()) {
      byte[] block = new byte[BLOCK];
      int left = lines;
      boolean lineHasText = false;
      for (long end = contents.size(); end > 0; end -= BLOCK) {
        int length = (int) Math.min(BLOCK, end);
        contents.read(end - length, block, 0, length);
        for (int i = length - 1; i >= 0; i--) {
          if (Window.isLineEnd(block[i]) && lineHasText && --left == 0) {
            return new WithoutFooter(whole, end - length + i + 1);
          }
          lineHasText = !Window.isLineEnd(block[i]) && (lineHasText || (block[i] & 0xFF) > ' ');
        }
      }
      return new WithoutFooter(whole, 0);
    }
  }

  @Override
  public String name() {
    return whole.name();
  }

  @Override
  public Contents open() {
    Contents contents = whole.open();
    return new Contents() {
      @Override
      public long size() {
        return size;
      }

      @Override
      public Object version() {
        return contents.version();
      }

      @Override
      public void read(long position, byte[] target, int offset, int length) {
        contents.read(position, target, offset, length);
      }

      @Override
      public void close() {
        contents.close();
      }
    };
  }
}
