/**
 * A rules engine for procedural generation. Start at {@link rulesmith.Pack}.
 *
 * <p>Every class can be used from several threads at once. Mistakes are {@link rulesmith.RulesmithException}s.
 */
package rulesmith;
