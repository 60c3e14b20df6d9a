/** Keeps secrets out of what operators and brokers are given. */
@NullMarked
package dev.belay.internal.secrets;

import org.jspecify.annotations.NullMarked;
