<?xml version="1.0" encoding="UTF-8"?>
<!-- A project that uses the built jar, beside its own Gson. CI copies it out of the checkout, and gives the properties. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>uses-rulesmith</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>rulesmith</groupId>
      <artifactId>rulesmith</artifactId>
      <version>0</version>
      <scope>system</scope>
      <systemPath>${jar}</systemPath>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.13.2</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.13.4</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <!-- This collector reports the heap in use exactly. -->
        <configuration><argLine>-XX:+UseSerialGC</argLine></configuration>
      </plugin>
    </plugins>
  </build>
</project>
