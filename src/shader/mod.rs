//! Compiles, reflects and guards the GLSL that users write.
