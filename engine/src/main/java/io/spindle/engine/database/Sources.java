package io.spindle.engine.database;

import io.spindle.engine.Connectivity;
import io.spindle.engine.Engine;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.Passwords;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.error.Suggestions;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The named sources: the keys {@code source.NAME.…} of the config file. Its other keys are left to
 * whoever else keeps settings there.
 */
public final class Sources {
  private static final Pattern KEY = Pattern.compile("source\\.([^.]+)\\.(.+)");
  private static final String UNKNOWN_TABLE = "42P01";
  private static final String FROM_ENVIRONMENT = "-env";

  private final Connectivity connectivity;
  private final Map<String, Map<String, String>> sources =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final boolean exists;

  /** Reads the file as it is now. The user's own need not exist. */
  public Sources(Engine engine) {
    connectivity = engine.settings().connectivity();
    exists = Files.exists(connectivity.configFile());
    Properties lines = new Properties();
    if (exists) {
      try (Reader reader = Files.newBufferedReader(connectivity.configFile())) {
        lines.load(reader);
      } catch (IOException | IllegalArgumentException failure) {
        throw new SpindleException(
            ErrorCode.FILE_ACCESS,
            "cannot read the config file " + connectivity.configFile() + ": " + failure);
      }
    }
    for (String key : lines.stringPropertyNames()) {
      Matcher parts = KEY.matcher(key.replace("\uFEFF", ""));
      if (parts.matches()) {
        sources
            .computeIfAbsent(parts.group(1), _ -> new HashMap<>())
            .put(parts.group(2), lines.getProperty(key).strip());
      }
    }
  }

  public Address address(String name) {
    Map<String, String> settings = sources.get(name);
    if (settings == null) {
      throw Suggestions.unknown("source", Passwords.hidden(name), sources.keySet())
          .withNote(
              "sources are named in "
                  + connectivity.configFile()
                  + (exists ? "" : ", which does not exist"))
          .withSqlState(UNKNOWN_TABLE);
    }
    Map<String, String> properties = new HashMap<>();
    List<String> secrets = new ArrayList<>();
    settings.forEach(
        (key, value) -> {
          if (key.equals("password")) {
            throw mistake(
                name, "has a password; name the variable that holds it, with password-env");
          } else if (key.endsWith(FROM_ENVIRONMENT)) {
            String property = key.substring(0, key.length() - FROM_ENVIRONMENT.length());
            properties.put(property, variable(name, key, value));
            if (!property.equals("user")) {
              secrets.add(variable(name, key, value));
            }
          } else {
            properties.put(key, value);
          }
        });
    String url = properties.remove("url");
    if (url == null) {
      throw mistake(name, "has no url");
    }
    String driver = properties.remove("driver");
    return new Address(name, driver, url, properties, secrets);
  }

  private String variable(String source, String key, String name) {
    String value = connectivity.environment().apply(name);
    if (value == null) {
      // What does not look like a variable's name may be the password itself.
      String shown = name.matches("[A-Z_]+") ? name : "that " + key + " names";
      throw mistake(source, "needs the environment variable " + shown + ", which is not set");
    }
    return value;
  }

  private SpindleException mistake(String source, String problem) {
    return new SpindleException(
        ErrorCode.BAD_ARGUMENT,
        "the source " + source + " in " + connectivity.configFile() + " " + problem);
  }
}
