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

  <artifactId>onsager-app</artifactId>
  <description>The Java API, its wiring and the loading of plugins.</description>

  <dependencies>
    <dependency>
      <groupId>org.onsager</groupId>
      <artifactId>onsager-research</artifactId>
    </dependency>
    <dependency>
      <groupId>org.onsager</groupId>
      <artifactId>onsager-export</artifactId>
    </dependency>
    <dependency>
      <groupId>org.onsager</groupId>
      <artifactId>onsager-losses</artifactId>
    </dependency>
    <dependency>
      <groupId>org.onsager</groupId>
      <artifactId>onsager-regularizers</artifactId>
    </dependency>
    <dependency>
      <groupId>org.onsager</groupId>
      <artifactId>onsager-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>org.onsager</groupId>
      <artifactId>onsager-accelerator</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.google.inject</groupId>
      <artifactId>guice</artifactId>
      <version>7.0.0</version>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>slow</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <!-- The numerical tests again, on ojAlgo alone. -->
              <execution>
                <id>portable</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <excludedGroups>slow</excludedGroups>
                  <includes>
                    <include>**/HardFitsTest.java</include>
                    <include>**/TunedFitsTest.java</include>
                  </includes>
                  <reportNameSuffix>portable</reportNameSuffix>
                  <classpathDependencyExcludes>org.onsager:onsager-accelerator</classpathDependencyExcludes>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
