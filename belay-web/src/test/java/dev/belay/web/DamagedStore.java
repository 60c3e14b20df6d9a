package dev.belay.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.Orchestrator;
import dev.belay.PayloadCodec;
import dev.belay.StartOptions;
import dev.belay.operations.Operations;
import dev.belay.saga.SagaBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Three dead letters and a pending saga. Only {@code first} and {@code last} can be read. */
final class DamagedStore implements AutoCloseable, PayloadCodec {
  final Orchestrator belay =
      Orchestrator.builder()
          .store("memory:")
          .payloadCodec(this)
          .register(
              SagaBuilder.saga("checkout")
                  .step("ship")
                  .run(
                      step -> {
                        throw new IllegalStateException("No carrier");
                      })
                  .add()
                  .build())
          .build();
  final ConsoleServer server = ConsoleServer.start(Operations.of(belay), 0);
  private volatile boolean damaged;

  DamagedStore() {
    for (String id : List.of("first", "keyless", "last")) {
      belay.start("checkout", Map.of(), StartOptions.id(id));
    }
    belay.submit("checkout", Map.of(), StartOptions.id("garbled").delay(Duration.ofDays(1)));
    damaged = true;
  }

  @Override
  public byte[] encode(String id, int sequence, byte[] commit) {
    return commit;
  }

  @Override
  public byte[] decode(String id, int sequence, byte[] stored) {
    if (damaged && id.equals("keyless")) {
      throw new IllegalStateException("Its key is gone.");
    }
    return damaged && id.equals("garbled") ? "[0,[]]".getBytes(UTF_8) : stored;
  }

  @Override
  public void close() {
    server.close();
    belay.close();
  }
}
