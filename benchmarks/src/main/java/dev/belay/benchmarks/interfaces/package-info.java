/** The same features through each of Belay's interfaces. */
@NullMarked
package dev.belay.benchmarks.interfaces;

import org.jspecify.annotations.NullMarked;
