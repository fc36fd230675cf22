<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.onsager</groupId>
    <artifactId>onsager-parent</artifactId>
    <version>0.3.0-SNAPSHOT</version>
  </parent>

  <artifactId>onsager-algorithms</artifactId>
  <description>Solvers, message passing and the estimator that prepares data for them.</description>

  <dependencies>
    <dependency>
      <groupId>org.onsager</groupId>
      <artifactId>onsager-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-numbers-gamma</artifactId>
    </dependency>
    <dependency>
      <groupId>org.onsager</groupId>
      <artifactId>onsager-losses</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.onsager</groupId>
      <artifactId>onsager-regularizers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.onsager</groupId>
      <artifactId>onsager-ensembles</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.onsager</groupId>
      <artifactId>onsager-accelerator</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.onsager</groupId>
      <artifactId>onsager-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <!-- The same tests again, on ojAlgo alone, but for the slowest few. -->
          <execution>
            <id>portable</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <excludedGroups>slow</excludedGroups>
              <reportNameSuffix>portable</reportNameSuffix>
              <classpathDependencyExcludes>org.onsager:onsager-accelerator</classpathDependencyExcludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
