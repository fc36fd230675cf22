package org.onsager.app.result;

/** Where a new row's label is expected, on its own scale and with both ends included. */
public record PredictionInterval(double low, double high) {}
