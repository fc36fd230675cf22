<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.onsager</groupId>
    <artifactId>onsager-parent</artifactId>
    <version>0.3.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>onsager-accelerator</artifactId>
  <description>Linear algebra on OpenBLAS and the Vector API.</description>

  <properties>
    <onsager.jvm>${onsager.jvm.numerical}</onsager.jvm>
    <openblas.version>0.3.31-1.5.13</openblas.version>
    <javacpp.version>1.5.13</javacpp.version>
    <!-- JDK 17 cannot silence its warning about the incubating Vector API, so -Werror would always
         fail. Error Prone's errors and NullAway stay fatal, and so does any warning in the tests. -->
    <onsager.warnings>-Xlint:deprecation</onsager.warnings>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.onsager</groupId>
      <artifactId>onsager-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.onsager</groupId>
      <artifactId>onsager-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>openblas</artifactId>
      <version>${openblas.version}</version>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>javacpp</artifactId>
      <version>${javacpp.version}</version>
    </dependency>
    <!-- Native code for one platform. On any other the module runs without it. -->
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>openblas</artifactId>
      <version>${openblas.version}</version>
      <classifier>${onsager.platform}</classifier>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>javacpp</artifactId>
      <version>${javacpp.version}</version>
      <classifier>${onsager.platform}</classifier>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <failOnWarning>true</failOnWarning>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
