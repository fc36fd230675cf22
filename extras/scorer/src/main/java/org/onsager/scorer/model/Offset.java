package org.onsager.scorer.model;

/**
 * The column that gives each row a known term of its link.
 *
 * @param exposure whether the term is the cell's logarithm, and not the cell itself
 */
public record Offset(String column, boolean exposure) {}
