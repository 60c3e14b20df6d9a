package dev.belay.benchmarks;

import dev.belay.benchmarks.harness.Harness;
import dev.belay.benchmarks.harness.Matrix;
import dev.belay.benchmarks.harness.Settings;
import dev.belay.benchmarks.report.Report;
import dev.belay.benchmarks.report.Results;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code ./belay bench} command. */
@Command(
    name = "belay bench",
    sortOptions = false,
    usageHelpWidth = 110,
    footerHeading = "%nScenarios:%n",
    description =
        "Measures Belay and its peers on servers of its own. A missed target is marked; a wrong outcome stops the run with exit code 1, in a matrix after the other cells.")
public final class Bench implements Callable<Integer> {
  @Parameters(
      paramLabel = "SCENARIO",
      description = "What to measure (default: ok rollback latency).")
  private List<String> names = List.of("ok", "rollback", "latency");

  @Option(names = "--all", description = "Runs every scenario.")
  private boolean all;

  @Option(
      names = "--none",
      description = "Runs no scenario, and writes the table and the chart of --results.")
  private boolean none;

  @Mixin private Settings settings = new Settings();
  @Mixin private Results results = new Results();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  private final PrintWriter out;
  private final PrintWriter err;

  private Bench(PrintWriter out, PrintWriter err) {
    this.out = out;
    this.err = err;
  }

  public static void main(String[] args) {
    System.exit(
        run(
            new PrintWriter(System.out, true, System.out.charset()),
            new PrintWriter(System.err, true, System.err.charset()),
            args));
  }

  static int run(PrintWriter out, PrintWriter err, String... args) {
    CommandLine command = new CommandLine(new Bench(out, err));
    command
        .getCommandSpec()
        .usageMessage()
        .footer(
            Scenarios.ALL.stream()
                .map(entry -> "  %-15s %s".formatted(entry.name(), entry.description()))
                .toArray(String[]::new));
    return command.setCaseInsensitiveEnumValuesAllowed(true).setOut(out).setErr(err).execute(args);
  }

  @Override
  public Integer call() throws Exception {
    Optional<String> problem = unknownName().or(settings::problem);
    if (problem.isPresent()) {
      return refuse(problem.get());
    }
    try {
      results.open();
    } catch (IOException e) {
      return refuse("A file of --results, --markdown or --chart cannot be used: " + e);
    }
    if (none) {
      return CommandLine.ExitCode.OK;
    }
    Report report = new Report(out, results);
    try (Harness harness = new Harness(settings, report)) {
      for (Scenarios.Entry entry :
          all
              ? Scenarios.ALL
              : names.stream().flatMap(name -> Scenarios.named(name).stream()).toList()) {
        harness.run(entry.name(), entry.description(), entry.scenario());
      }
    } catch (Matrix.NothingPickedException e) {
      return refuse(String.valueOf(e.getMessage()));
    }
    return report.summarize() ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
  }

  private Optional<String> unknownName() {
    return names.stream()
        .filter(name -> Scenarios.named(name).isEmpty())
        .findFirst()
        .map(name -> "There is no scenario '" + name + "'. --help lists them.");
  }

  private int refuse(String reason) {
    err.println(reason);
    return CommandLine.ExitCode.USAGE;
  }
}
