<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.spindle</groupId>
    <artifactId>spindle-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>spindle-jdbc</artifactId>
  <description>A JDBC driver that runs SQL and SPL in the caller's JVM.</description>

  <dependencies>
    <dependency>
      <groupId>io.spindle</groupId>
      <artifactId>spindle-sql</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.spindle</groupId>
      <artifactId>spindle-connectors</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.spindle</groupId>
      <artifactId>spindle-spl</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
      <version>7.1.0</version>
      <scope>test</scope>
    </dependency>
    <!-- Keeps Calcite from warning that it has no logger. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
