/**
 * The teacher–student model: a signal x₀ from a prior, a random matrix A from an ensemble, and
 * labels that a teacher makes from z₀ = A x₀. Each part can be drawn, for simulation, and
 * integrated over, for the theory. None knows the student.
 */
@NullMarked
package org.onsager.core.teacher;

import org.jspecify.annotations.NullMarked;
