<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>distribution</id>
  <formats>
    <format>dir</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <fileSet>
      <directory>src/main/dist/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>src/main/dist/libexec</directory>
      <outputDirectory>libexec</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>src/main/dist/drivers</directory>
      <outputDirectory>drivers</outputDirectory>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <!-- Annotations that only the compiler reads. -->
      <excludes>
        <exclude>com.google.errorprone:error_prone_annotations</exclude>
        <exclude>com.google.j2objc:j2objc-annotations</exclude>
        <exclude>org.apiguardian:apiguardian-api</exclude>
        <exclude>org.checkerframework:checker-qual</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
