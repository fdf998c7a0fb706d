//! glTF, images and IES profiles, read into the types of [`crate::scene`].

pub(crate) mod assets;
mod gltf;
mod limits;
mod picture;
