//! Queues data for the GPU while a frame is prepared, and records the copies at the frame's start.

use super::{
    buffer::Buffer,
    commands::{Commands, Transition},
    context::Gpu,
    image::{self, Image, ImageRef},
};
use crate::Result;
use ash::vk::{self, ImageLayout as Layout};
use bytemuck::Pod;
use glam::UVec2;
use std::sync::Arc;

const SMALLEST_CHUNK: usize = 256 << 10;
/// Staging memory past this is given back as soon as a frame does without it.
const LARGEST_KEPT_CHUNK: usize = 8 << 20;

/// The uploads of one frame in flight.
pub(crate) struct Uploads {
    pub(crate) gpu: Arc<Gpu>,
    chunks: Vec<Buffer>,
    used_of_last_chunk: usize,
    used: usize,
    buffer_copies: Vec<(vk::Buffer, vk::Buffer, vk::BufferCopy)>,
    image_copies: Vec<(vk::Buffer, vk::Image, vk::BufferImageCopy)>,
    new_images: Vec<(ImageRef, UVec2)>,
}

impl Uploads {
    pub(crate) fn new(gpu: &Arc<Gpu>) -> Self {
        let (buffer_copies, image_copies, new_images) = Default::default();
        Self {
            gpu: gpu.clone(),
            chunks: Vec::new(),
            used_of_last_chunk: 0,
            used: 0,
            buffer_copies,
            image_copies,
            new_images,
        }
    }

    /// Starts over, once the frame that last used these has finished. One chunk stays.
    pub(crate) fn reset(&mut self) {
        let worth_keeping = LARGEST_KEPT_CHUNK.max(4 * self.used_of_last_chunk);
        self.chunks.drain(..self.chunks.len().saturating_sub(1));
        self.chunks.retain(|chunk| chunk.size <= worth_keeping);
        (self.used_of_last_chunk, self.used) = (0, 0);
        self.buffer_copies.clear();
        self.image_copies.clear();
        self.new_images.clear();
    }

    /// Returns the memory that will be copied to `target`, to be written and not read.
    pub(crate) fn stage(&mut self, target: &Buffer, offset: usize, size: usize) -> Result<&mut [u8]> {
        assert!(offset + size <= target.size, "an upload lies outside its buffer");
        if size == 0 {
            return Ok(&mut []);
        }
        let (source, start) = self.take(size)?;
        let region = vk::BufferCopy { src_offset: start as u64, dst_offset: offset as u64, size: size as u64 };
        self.buffer_copies.push((source, *target.handle, region));
        Ok(self.taken(start, size))
    }

    pub(crate) fn write<T: Pod>(&mut self, target: &Buffer, offset: usize, values: &[T]) -> Result<()> {
        self.stage(target, offset, size_of_val(values))?.copy_from_slice(bytemuck::cast_slice(values));
        Ok(())
    }

    pub(crate) fn write_each<T: Pod>(
        &mut self,
        target: &Buffer,
        offset: usize,
        values: impl ExactSizeIterator<Item = T>,
    ) -> Result<()> {
        let staged = self.stage(target, offset, values.len() * size_of::<T>())?;
        for (bytes, value) in staged.chunks_exact_mut(size_of::<T>()).zip(values) {
            bytes.copy_from_slice(bytemuck::bytes_of(&value));
        }
        Ok(())
    }

    /// An image for passes to write. It is in its resting layout from this frame on.
    pub(crate) fn target(
        &mut self,
        name: &str,
        format: vk::Format,
        size: UVec2,
        usage: vk::ImageUsageFlags,
    ) -> Result<Image> {
        self.image(name, format, size, 1, usage)
    }

    /// An image with these texels, and mipmaps made from them if `mipmapped`.
    pub(crate) fn texture(
        &mut self,
        name: &str,
        format: vk::Format,
        size: UVec2,
        texels: &[u8],
        mipmapped: bool,
    ) -> Result<Image> {
        let levels = if mipmapped { size.max_element().ilog2() + 1 } else { 1 };
        let image = self.image(name, format, size, levels, vk::ImageUsageFlags::empty())?;

        let (source, start) = self.take(texels.len())?;
        self.taken(start, texels.len()).copy_from_slice(texels);
        let region = vk::BufferImageCopy::default()
            .buffer_offset(start as u64)
            .image_subresource(image.whole().layers())
            .image_extent(image::extent(size).into());
        self.image_copies.push((source, *image.handle, region));
        Ok(image)
    }

    pub(crate) fn record(&self, commands: &Commands<'_>) {
        for &(image, _) in &self.new_images {
            commands.barrier(&[Transition { image, from: Layout::UNDEFINED, to: Layout::TRANSFER_DST_OPTIMAL }]);
        }
        for &(source, target, region) in &self.buffer_copies {
            commands.copy_buffer(source, target, region);
        }
        for &(source, target, region) in &self.image_copies {
            commands.copy_to_image(source, target, region);
        }
        for &(image, size) in &self.new_images {
            let last = image.range.level_count - 1;
            for level in 0..last {
                let (from, to) = (Layout::TRANSFER_DST_OPTIMAL, Layout::TRANSFER_SRC_OPTIMAL);
                commands.barrier(&[Transition { image: image.level(level), from, to }]);
                commands.halve(image.level(level), image.level(level + 1), (size >> level).max(UVec2::ONE));
                commands.barrier(&[Transition::to_rest(image.level(level), to)]);
            }
            commands.barrier(&[Transition::to_rest(image.level(last), Layout::TRANSFER_DST_OPTIMAL)]);
        }
    }

    fn image(
        &mut self,
        name: &str,
        format: vk::Format,
        size: UVec2,
        levels: u32,
        usage: vk::ImageUsageFlags,
    ) -> Result<Image> {
        let image = Image::new(&self.gpu, name, format, size, levels, usage)?;
        self.new_images.push((image.whole(), size));
        Ok(image)
    }

    /// Takes `size` bytes of the last chunk, aligned for any texel or vector.
    fn take(&mut self, size: usize) -> Result<(vk::Buffer, usize)> {
        let size = size.next_multiple_of(16);
        self.used += size;
        if self.chunks.last().is_none_or(|chunk| self.used_of_last_chunk + size > chunk.size) {
            // Room for the whole frame so far, so that the next such frame needs no new chunk.
            let roomy = (2 * self.used).clamp(SMALLEST_CHUNK, LARGEST_KEPT_CHUNK.max(size + SMALLEST_CHUNK * 4));
            self.chunks.push(Buffer::staging(&self.gpu, roomy)?);
            self.used_of_last_chunk = 0;
        }
        self.used_of_last_chunk += size;
        Ok((*self.chunks[self.chunks.len() - 1].handle, self.used_of_last_chunk - size))
    }

    fn taken(&mut self, start: usize, size: usize) -> &mut [u8] {
        let last = self.chunks.len() - 1;
        &mut self.chunks[last].mapped()[start..][..size]
    }
}
