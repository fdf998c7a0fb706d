//! Packing, normals, tangents and closedness.
