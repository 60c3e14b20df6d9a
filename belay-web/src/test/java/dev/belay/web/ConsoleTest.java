package dev.belay.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.ExecutionStatus;
import dev.belay.operations.Operations;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;

class ConsoleTest {
  private static Shop shop;
  private static ConsoleServer server;
  private static Browser browser;

  @BeforeAll
  static void open() {
    shop = new Shop();
    server = ConsoleServer.start(Operations.of(shop.belay), 0);
    browser = new Browser();
  }

  @AfterAll
  static void close() {
    if (browser != null) {
      browser.close();
    }
    server.close();
    shop.close();
  }

  @BeforeEach
  void followTheLink() {
    shop.bankIsDown.set(true);
    browser.driver.get(server.link().toString());
    browser.sees("h1", "Overview");
  }

  @AfterEach
  void noScriptFailed() {
    assertThat(browser.errors()).isEmpty();
  }

  @Test
  void anOperatorFindsAFailedSagaReadsWhyAndResumesItsCompensation() {
    String id = "order/<i>7</i>";
    shop.start("checkout", id);

    browser.click(".concern", "with an undo or a confirm left");
    browser.click(".cause summary", "1 execution");
    browser.click("a.id", id);
    browser.sees(
        ".diagnosis",
        "Not undone: charge",
        "The bank does not answer",
        "No carrier goes <b>there</b>");
    browser.sees("[data-step=charge]", "Compensation failed");
    browser.sees("main", "9007199254740993", "\"password\": \"******\"");
    assertThat(browser.driver.findElements(By.cssSelector(".wire.back"))).hasSize(2);

    shop.bankIsDown.set(false);
    browser.click("button", "Resume compensation");
    browser.click("dialog button", "Resume compensation");

    browser.sees("[data-step=charge]", "Compensated");
    assertThat(shop.belay.await(id, Shop.PATIENCE).uncompensatedSteps()).isEmpty();
    browser.click(".tabs a", "History");
    browser.sees(".history", "operated", System.getProperty("user.name"));
  }

  @Test
  void anOperatorFindsAWorkflowByAttributeAndSignalsIt() {
    shop.start("approval", "leave-3");

    browser.type("body", "/");
    browser.driver.switchTo().activeElement().sendKeys("team=blue", Keys.ENTER);
    browser.click("a.id", "leave-3");
    browser.sees(".diagnosis", "Waiting for signal decision");
    browser.click("button", "Send signal");
    browser.type("textarea", "{\"approved\": true");
    browser.click("dialog button", "Send signal");
    browser.sees("dialog .problem", "line 1");
    browser.type("textarea", "}");
    browser.click("dialog button", "Send signal");

    browser.sees("h1", "Completed");
    assertThat(shop.belay.await("leave-3", Shop.PATIENCE).result("decide", Object.class))
        .isEqualTo(Map.of("approved", true));
  }

  @Test
  void deadLettersOfOneCauseAreResumedTogether() {
    List<String> ids = List.of("bulk-1", "bulk-2", "bulk-3");
    ids.forEach(id -> shop.start("checkout", id));
    shop.bankIsDown.set(false);

    browser.click("nav a", "Dead letters");
    browser.click(".cause button", "Resume 3");
    browser.click("dialog button", "Resume 3");

    browser.sees("#toasts", "Recorded for 3 dead letters");
    assertThat(ids)
        .allSatisfy(
            id ->
                assertThat(shop.belay.await(id, Shop.PATIENCE).status())
                    .isEqualTo(ExecutionStatus.FAILED));
  }

  @Test
  void fiveHundredStepsAreDrawnAtFullSizeWithNoneHiddenAndFollowTheKeyboard() {
    shop.start("migration", "big");

    browser.type("#jump", "big", Keys.ENTER);
    browser.sees(".step[aria-pressed=true]", "switch");

    assertThat(
            browser.driver.executeScript(
                """
        const frame = document.querySelector('.graph').getBoundingClientRect();
        const boxes = [...document.querySelectorAll('.step')].map((step) => step.getBoundingClientRect());
        const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        return boxes.filter((box) => box.height >= 30 && box.left >= frame.left && box.right <= frame.right
            && !boxes.some((other) => overlap(box, other))).length;
        """))
        .isEqualTo(500L);
    assertThat(
            browser.driver.executeScript(
                "return [...document.querySelectorAll('.step strong span')].filter((id) => id.scrollWidth <= id.clientWidth).length;"))
        .as("ids that are not cut")
        .isEqualTo(500L);
    browser.type("[name=step]", "table-150", Keys.ENTER);
    browser.type("[data-step=table-150]", Keys.ARROW_RIGHT);
    browser.sees(".step[aria-pressed=true]", "table-151");
    assertThat(browser.driver.getCurrentUrl()).endsWith("#/execution?id=big&step=table-151");
  }

  @Test
  void aListHoldsStillUnderThePointerAndIsLiveOtherwise() {
    shop.start("approval", "seen-first");
    browser.click("nav a", "Executions");
    browser.pointAt(".executions tbody tr");
    browser.sees(".sidebar footer", "Held while you read");

    shop.start("approval", "came-later");
    assertThat(browser.find(".executions tbody tr").getText()).contains("seen-first");

    browser.pointAt("h1");
    browser.sees(".executions tbody tr", "came-later");
  }

  @Test
  void aSharedLinkHoldsNoTokenAndOpensAfterSigningIn() {
    assertThat(browser.driver.getCurrentUrl()).doesNotContain(server.token());
    browser.click("nav a", "Definitions");
    browser.click("td a", "approval");
    browser.sees("[data-step=decide]", "signal decision");
    String link = browser.driver.getCurrentUrl();

    browser.driver.switchTo().newWindow(WindowType.TAB).get(link);
    browser.sees("h1", "approval");
    browser.click("button", "Sign out");
    browser.type("[name=token]", server.token(), Keys.ENTER);

    browser.sees("h1", "approval");
  }

  @Test
  void aListShowsWhatCanBeReadAndNamesTheRest() {
    try (DamagedStore store = new DamagedStore()) {
      browser.driver.get(store.server.link().toString());
      browser.sees("main", "Some open executions cannot be read");
      browser.click("nav a", "Executions");
      browser.sees(".executions", "first", "last");
      browser.sees(".unreadable", "2 executions cannot be read", "Its key is gone.");
      browser.click("nav a", "Dead letters");
      browser.sees(".cause", "No carrier");
      browser.sees(".unreadable", "1 execution cannot be read");
      browser.driver.get("about:blank");
    }
  }
}
