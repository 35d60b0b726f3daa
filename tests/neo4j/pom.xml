<?xml version="1.0" encoding="UTF-8"?>
<!-- The Neo4j Community server that the tests run. tests/neo4j_server.py fetches its jars. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>letterbook</groupId>
  <artifactId>test-server</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <version>2026.08.1</version>
    </dependency>
  </dependencies>
</project>
