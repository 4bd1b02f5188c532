package io.spindle.engine.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.Engine;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.Passwords;
import io.spindle.engine.error.SpindleException;
import java.io.IOException;
import java.net.URLDecoder;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a database is and how to log in. It never shows a password, nor lets a driver do so. */
public final class Address {
  private final String title;
  private final @Nullable String driver;
  private final String url;
  private final Map<String, String> properties;
  private final List<String> secrets;

  /** The secrets are those that are not in the URL. */
  Address(
      String title,
      @Nullable String driver,
      String url,
      Map<String, String> properties,
      List<String> secrets) {
    this.title = title;
    this.driver = driver;
    this.url = url;
    this.properties = Map.copyOf(properties);
    this.secrets =
        Stream.concat(
                secrets.stream(),
                Passwords.in(url).stream().flatMap(secret -> Stream.of(secret, decoded(secret))))
            .filter(secret -> !secret.isEmpty())
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
  }

  /** Without the name of a driver's class, any driver that takes the URL will do. */
  public static Address ofUrl(@Nullable String driver, String url, Engine engine) {
    if (!engine.settings().connectivity().allowsUrls()) {
      throw new SpindleException(
          ErrorCode.UNSUPPORTED, "only named sources may be used here, and no URL");
    }
    return new Address(Passwords.hidden(url).split("[?;]", 2)[0], driver, url, Map.of(), List.of());
  }

  @Nullable String driver() {
    return driver;
  }

  String url() {
    return url;
  }

  Properties properties() {
    Properties all = new Properties();
    all.putAll(properties);
    return all;
  }

  /** A driver's failure in our terms. It is not kept as the cause, which may hold a password. */
  SpindleException failure(Exception failure) {
    SQLException sql = failure instanceof SQLException given ? given : null;
    if (sql instanceof BatchUpdateException && sql.getNextException() != null) {
      sql = sql.getNextException();
    }
    String message = sql == null ? failure.toString() : String.valueOf(sql.getMessage());
    if (failure.getCause() instanceof IOException cause) {
      message += " (" + cause + ")";
    }
    for (String secret : secrets) {
      message = message.replace(secret, "***");
    }
    message = Passwords.hidden(message.replaceFirst("^(ERROR|FATAL): ", "").strip());
    String state = sql == null ? null : sql.getSQLState();
    SpindleException ours =
        new SpindleException(
            Thread.currentThread().isInterrupted() ? ErrorCode.CANCELLED : ErrorCode.DATABASE,
            title + ": " + message,
            new SQLException(message, state, sql == null ? 0 : sql.getErrorCode()));
    return state != null && state.length() == 5 ? ours.withSqlState(state) : ours;
  }

  @Override
  public String toString() {
    return title;
  }

  private static String decoded(String secret) {
    try {
      return URLDecoder.decode(secret, UTF_8);
    } catch (IllegalArgumentException _) {
      return secret;
    }
  }
}
