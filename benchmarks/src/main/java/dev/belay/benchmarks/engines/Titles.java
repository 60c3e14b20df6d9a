package dev.belay.benchmarks.engines;

import dev.belay.testbed.Lane;
import java.util.Map;

/** Stores as their makers spell them. */
public final class Titles {
  private static final Map<String, String> STORES =
      Map.of(
          "MEMORY",
          "Memory",
          "POSTGRESQL",
          "PostgreSQL",
          "SQLITE",
          "SQLite",
          "MYSQL",
          "MySQL",
          "MARIADB",
          "MariaDB",
          "SQLSERVER",
          "SQL Server",
          "REDIS",
          "Redis",
          "REDIS_CLUSTER",
          "Redis Cluster");

  private Titles() {}

  public static String belayOn(Lane lane) {
    return lane == Lane.MEMORY ? "Belay in memory" : "Belay on " + of(lane);
  }

  public static String of(Lane lane) {
    return STORES.getOrDefault(lane.name(), lane.name());
  }
}
