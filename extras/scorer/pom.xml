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

  <artifactId>onsager-scorer</artifactId>
  <description>The model file, and predictions from it, in one small JAR that needs the JDK alone.</description>

  <properties>
    <!-- The names of local variables would add a tenth to the JAR. -->
    <maven.compiler.debuglevel>source,lines</maven.compiler.debuglevel>
  </properties>
</project>
