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

  <properties>
    <onsager.jvm>${onsager.jvm.numerical}</onsager.jvm>
    <onsager.portable>**/SolverLawsTest.java,**/EstimatorTest.java,**/FiltersTest.java</onsager.portable>
  </properties>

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
          <!-- A few tests again, on ojAlgo alone. With -Pslow, every test is. -->
          <execution>
            <id>portable</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <includes>
                <include>${onsager.portable}</include>
              </includes>
              <reportNameSuffix>portable</reportNameSuffix>
              <classpathDependencyExcludes>org.onsager:onsager-accelerator</classpathDependencyExcludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>slow</id>
      <properties>
        <onsager.portable>**/*Test.java</onsager.portable>
      </properties>
    </profile>
  </profiles>
</project>
