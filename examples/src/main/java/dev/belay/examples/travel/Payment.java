package dev.belay.examples.travel;

import dev.belay.Definition;
import dev.belay.examples.patterns.Bank;
import dev.belay.tcc.TccBuilder;
import java.util.List;

/** Takes one share from the department's budget and one from the traveller's card, or neither. */
public final class Payment {
  static final String NAME = "payment";

  public record Share(String account, long cents) {}

  public record Bill(Share budget, Share card) {}

  private Payment() {}

  /** The step's key names each hold, so the cancel finds it even if the try gave no answer. */
  public static Definition through(Bank bank) {
    TccBuilder payment = TccBuilder.tcc(NAME).requireInput(Bill.class);
    for (String payer : List.of("budget", "card")) {
      payment
          .participant(payer)
          .run(
              ctx -> {
                Share share = ctx.input(payer, Share.class);
                bank.hold(ctx.stepKey(), share.account(), -share.cents());
              })
          .noRetryOn(Bank.Overdrawn.class)
          .confirm(ctx -> bank.settle(ctx.stepKey()))
          .cancel(ctx -> bank.drop(ctx.stepKey()));
    }
    return payment.build();
  }
}
