package io.spindle.engine.file;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.text.DiskFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A name in which {@code *} and {@code ?} stand for characters, and {@code **} for folders. */
final class FilePattern {
  private static final Pattern WILDCARD = Pattern.compile("[*?]");

  private FilePattern() {}

  /** The files that fit, in the order of their paths. A file that has the very name is alone. */
  static List<DiskFile> expand(DiskFile pattern) {
    if (!WILDCARD.matcher(pattern.name()).find() || Files.exists(pattern.path())) {
      return List.of(pattern);
    }
    Path written = Path.of(pattern.name());
    int fixed = 0;
    while (!WILDCARD.matcher(written.getName(fixed).toString()).find()) {
      fixed++;
    }
    Path start = pattern.path().toAbsolutePath();
    Path shown = written;
    for (int i = fixed; i < written.getNameCount(); i++) {
      start = Objects.requireNonNull(start.getParent());
      shown = Objects.requireNonNullElse(shown.getParent(), Path.of(""));
    }
    List<DiskFile> found =
        below(pattern, start, shown, written.subpath(fixed, written.getNameCount()));
    if (found.isEmpty()) {
      throw new SpindleException(ErrorCode.FILE_ACCESS, "no file fits " + pattern.name());
    }
    return found;
  }

  private static List<DiskFile> below(DiskFile pattern, Path start, Path shown, Path rest) {
    try {
      Stream<Path> paths = Stream.of(start);
      for (Path step : rest) {
        paths =
            step.toString().equals("**")
                ? paths.flatMap(FilePattern::withFoldersBelow)
                : paths.flatMap(folder -> entries(folder, matcher(step.toString())));
      }
      return paths
          .filter(Files::isRegularFile)
          .distinct()
          .sorted(Comparator.comparing(Path::toString))
          .map(path -> new DiskFile(shown.resolve(start.relativize(path)).toString(), path))
          .toList();
    } catch (UncheckedIOException failure) {
      throw pattern.failed("read", Objects.requireNonNull(failure.getCause()));
    }
  }

  /** Links are not followed here, since they may lead in a circle. */
  private static Stream<Path> withFoldersBelow(Path folder) {
    return Stream.concat(
        Stream.of(folder),
        entries(folder, matcher("*"))
            .filter(path -> !Files.isSymbolicLink(path) && Files.isDirectory(path))
            .flatMap(FilePattern::withFoldersBelow));
  }

  private static Stream<Path> entries(Path folder, Predicate<String> fits) {
    if (!Files.isDirectory(folder)) {
      return Stream.of();
    }
    try (Stream<Path> all = Files.list(folder)) {
      return all.filter(path -> fits.test(String.valueOf(path.getFileName()))).toList().stream();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** An extension fits in any letter case. Hidden files and Excel's lock files fit no wildcard. */
  private static Predicate<String> matcher(String step) {
    int dot = step.indexOf('.', step.lastIndexOf('*') + 1);
    String regex =
        dot < 0
            ? regexOf(step)
            : regexOf(step.substring(0, dot)) + "(?i)" + regexOf(step.substring(dot));
    String visible = WILDCARD.matcher(step).lookingAt() ? "(?!\\.|~\\$)" : "";
    return Pattern.compile(visible + regex, Pattern.DOTALL).asMatchPredicate();
  }

  private static String regexOf(String text) {
    return text.replaceAll("\\*+", "*")
        .codePoints()
        .mapToObj(c -> c == '*' ? ".*" : c == '?' ? "." : Pattern.quote(Character.toString(c)))
        .collect(Collectors.joining());
  }
}
