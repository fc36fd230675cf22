<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.onsager</groupId>
    <artifactId>onsager-parent</artifactId>
    <version>0.3.0-SNAPSHOT</version>
  </parent>

  <artifactId>onsager-theory</artifactId>
  <description>State evolution, the replica potential and convergence certificates.</description>

  <properties>
    <onsager.jvm>${onsager.jvm.numerical}</onsager.jvm>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.onsager</groupId>
      <artifactId>onsager-core</artifactId>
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
  </dependencies>
</project>
