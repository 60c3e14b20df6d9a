package dev.belay.web;

import dev.belay.BelayException;
import dev.belay.InvalidInputException;
import dev.belay.internal.operations.Problem;
import dev.belay.operations.Operations;
import jakarta.servlet.ServletException;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.logging.Level;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.startup.Tomcat;
import org.apache.catalina.valves.ValveBase;

/**
 * Serves the console and the API on loopback, for a program with no web server of its own. Whoever
 * has the {@link #link} is an operator; other users of the machine are not.
 *
 * <pre>{@code System.out.println(ConsoleServer.start(Operations.of(belay), 0).link());}</pre>
 */
public final class ConsoleServer implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final Set<String> HOSTS = Set.of(LOOPBACK, "localhost", "[::1]");

  /** Held, because java.util.logging forgets the level of a logger that nothing refers to. */
  private static final java.util.logging.Logger TOMCAT_LOG =
      java.util.logging.Logger.getLogger("org.apache");

  private final CountDownLatch closed = new CountDownLatch(1);
  private final Path directory;
  private final Tomcat tomcat;
  private final String token;

  private ConsoleServer() throws IOException {
    directory = Files.createTempDirectory("belay-console");
    tomcat = new PrivateTomcat(directory);
    byte[] random = new byte[24];
    new SecureRandom().nextBytes(random);
    token = HexFormat.of().formatHex(random);
  }

  /**
   * Starts it, with a new token. Actions are recorded under the name of the system's user.
   *
   * @param port 0 for any that is free
   * @throws BelayException if the port cannot be had
   */
  public static ConsoleServer start(Operations operations, int port) {
    if (port < 0 || port > 0xFFFF) {
      throw new InvalidInputException("A port is a number from 0 to 65535, not " + port + ".");
    }
    try {
      ConsoleServer server = new ConsoleServer();
      server.listen(operations, port);
      return server;
    } catch (IOException e) {
      throw new BelayException("The console needs a temporary directory: " + e, e);
    }
  }

  private void listen(Operations operations, int port) {
    TOMCAT_LOG.setLevel(Level.WARNING);

    Connector connector = new Connector();
    connector.setPort(port);
    connector.setProperty("address", LOOPBACK);
    connector.setProperty("useVirtualThreads", "true");
    connector.setThrowOnFailure(true);
    tomcat.setConnector(connector);

    StandardContext context = (StandardContext) tomcat.addContext("", null);
    context.setWorkDir(directory.toString());
    // These look for leaks of a redeployed application, and warn that the JDK forbids it.
    context.setClearReferencesRmiTargets(false);
    context.setClearReferencesThreadLocals(false);
    context.getPipeline().addValve(new LoopbackNames());
    Access access = Access.tokens(Map.of(System.getProperty("user.name"), token), Map.of());
    Tomcat.addServlet(context, "belay", new BelayServlet(operations, access)).addMapping("/*");
    try {
      tomcat.start();
    } catch (LifecycleException e) {
      close();
      throw new BelayException(
          "Cannot listen on port %d: %s. Give another port."
              .formatted(port, Objects.requireNonNullElse(e.getCause(), e).getMessage()),
          e);
    }
  }

  /** The API's root. */
  public URI url() {
    return URI.create("http://" + LOOPBACK + ":" + tomcat.getConnector().getLocalPort());
  }

  public String token() {
    return token;
  }

  /** Opens the console, signed in. The token is in the fragment, which a browser sends nowhere. */
  public URI link() {
    return url().resolve(Assets.PATH + "#token=" + token);
  }

  /** Blocks until it is closed, and has it closed when the JVM exits. */
  public void await() throws InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    closed.await();
  }

  @Override
  public synchronized void close() {
    if (closed.getCount() == 0) {
      return;
    }
    closed.countDown();
    try {
      tomcat.stop();
      tomcat.destroy();
      Files.deleteIfExists(directory);
    } catch (LifecycleException | IOException e) {
      throw new BelayException("The console did not stop cleanly: " + e, e);
    }
  }

  /**
   * A site that points its own name at loopback counts as the same origin, but still sends that
   * name.
   */
  private static final class LoopbackNames extends ValveBase {
    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
      if (HOSTS.contains(request.getServerName().toLowerCase(Locale.ROOT))) {
        getNext().invoke(request, response);
      } else {
        BelayServlet.refuse(
            response,
            Problem.of(403, "wrong-host", "This console answers only as localhost or 127.0.0.1."));
      }
    }
  }

  /**
   * Tomcat would put its directory in system properties, from which the next one in this JVM takes
   * it and creates it again.
   */
  private static final class PrivateTomcat extends Tomcat {
    PrivateTomcat(Path directory) {
      setBaseDir(directory.toString());
    }

    @Override
    protected void initBaseDir() {
      server.setCatalinaBase(new File(basedir));
      server.setCatalinaHome(new File(basedir));
    }
  }
}
