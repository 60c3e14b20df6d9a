package dev.belay.benchmarks.features;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.ExecutionStatus;
import dev.belay.benchmarks.harness.Load;
import dev.belay.benchmarks.harness.Site;
import dev.belay.bpmn.BpmnBuilder;
import java.io.ByteArrayInputStream;

/** Generated BPMN processes, whose service tasks all name the handler {@link #HANDLER}. */
public final class Processes {
  public static final String HANDLER = "task";

  private final StringBuilder elements = new StringBuilder();

  private Processes() {}

  public static Load deep(Site site, int tasks) {
    return load(site, tasks, inARow(tasks));
  }

  /** Tasks between two parallel gateways. */
  public static Load wide(Site site, int tasks) {
    Processes process = new Processes();
    process.elements.append("<parallelGateway id='fork'/><parallelGateway id='join'/>");
    process.flow("start", "fork");
    for (int task = 0; task < tasks; task++) {
      process.flow(process.task("fork", task), "join");
    }
    return load(site, tasks, process.endAfter("join"));
  }

  public static BpmnBuilder inARow(int tasks) {
    Processes process = new Processes();
    String last = "start";
    for (int task = 0; task < tasks; task++) {
      last = process.task(last, task);
    }
    return process.endAfter(last);
  }

  private static Load load(Site site, int count, BpmnBuilder process) {
    return Runs.of(
        site,
        count,
        ExecutionStatus.COMPLETED,
        tasks -> process.handler(HANDLER, task -> Runs.task(tasks)).build());
  }

  private String task(String after, int number) {
    String id = Runs.id(number);
    elements.append(
        "<serviceTask id='%s' flowable:delegateExpression='${%s}'/>".formatted(id, HANDLER));
    flow(after, id);
    return id;
  }

  private void flow(String from, String to) {
    elements.append(
        "<sequenceFlow id='%1$s-%2$s' sourceRef='%1$s' targetRef='%2$s'/>".formatted(from, to));
  }

  private BpmnBuilder endAfter(String last) {
    flow(last, "end");
    String file =
        """
        <definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL'
            xmlns:flowable='http://flowable.org/bpmn' targetNamespace='urn:bench'>
          <process id='%s' isExecutable='true'><startEvent id='start'/>%s<endEvent id='end'/></process>
        </definitions>
        """
            .formatted(Runs.NAME, elements);
    return BpmnBuilder.allFrom(new ByteArrayInputStream(file.getBytes(UTF_8)), "generated.bpmn")
        .getFirst();
  }
}
