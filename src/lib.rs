//! A rules engine for procedural generation.
