/** A business trip: parallel bookings, a manager's approval, a TCC payment and a second version. */
@NullMarked
package dev.belay.examples.travel;

import org.jspecify.annotations.NullMarked;
