package org.onsager.theory.block;

/** The messages into the two proximal maps, which is all that one iteration hands to the next. */
public record State(Message signal, Message output) {}
