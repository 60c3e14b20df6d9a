package dev.belay.internal.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.internal.memory.MemoryStore;
import dev.belay.internal.store.Leases;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LeavingTest {
  private final Leases stored = new MemoryStore(() -> 0).leases();
  private final Queue<Runnable> tasks = new ArrayDeque<>();
  private Lease lease;

  @Test
  void aNodeThatLeavesDuringARenewalDoesNotJoinAgain() {
    Leases leaving =
        standIn(
            Leases.class,
            (self, method, arguments) -> {
              if (method.getName().equals("renew")) {
                lease.end();
                stored.leave(lease.node());
              }
              return method.invoke(stored, arguments);
            });
    Scheduler stepwise =
        standIn(
            Scheduler.class,
            (self, method, arguments) ->
                switch (method.getName()) {
                  case "uptime" -> 0L;
                  case "random" -> new Random(1);
                  default -> {
                    tasks.add((Runnable) arguments[arguments.length - 1]);
                    yield null;
                  }
                });
    lease = new Lease(leaving, stepwise, new Settings(), Set.of(), () -> {});
    lease.start();
    assertThat(stored.members()).hasSize(1);

    while (!tasks.isEmpty()) {
      tasks.remove().run();
    }

    assertThat(stored.members()).isEmpty();
  }

  private static <T> T standIn(Class<T> type, InvocationHandler answers) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, answers));
  }
}
