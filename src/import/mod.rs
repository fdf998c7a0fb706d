//! glTF, images and IES profiles, read into the types of [`crate::scene`].
