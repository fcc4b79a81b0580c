//! A proxy as bytes, so that a run which goes on after a stop need not work it out again.

use super::Proxy;
use super::orthophoto::Orthophoto;
use super::solid::Solid;
use bytemuck::Pod;
use std::io::{self, Write};

impl Proxy {
    pub fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        put(&[self.error_m], out)?;
        put(&self.orthophoto.texels, out)?;
        put(&self.orthophoto.ground, out)?;
        put(&self.crowns, out)?;
        put(&Vec::from_iter(self.solids.iter().map(|solid| solid.top)), out)?;
        for solid in &self.solids {
            put(solid.building.as_deref().unwrap_or_default().as_bytes(), out)?;
            put(&solid.facets, out)?;
        }
        Ok(())
    }

    /// None if the bytes are cut short.
    pub fn restore(mut bytes: &[u8]) -> Option<Self> {
        let bytes = &mut bytes;
        let error_m = take(bytes)?.pop()?;
        let orthophoto = Orthophoto { texels: take(bytes)?, ground: take(bytes)? };
        let (crowns, tops) = (take(bytes)?, take(bytes)?);
        let solid = |top: f32| {
            let text = String::from_utf8(take(bytes)?).ok()?;
            Some(Solid { top, building: if text.is_empty() { None } else { Some(text) }, facets: take(bytes)? })
        };
        Some(Self { orthophoto, crowns, solids: tops.into_iter().map(solid).collect::<Option<_>>()?, error_m })
    }
}

fn put<T: Pod>(items: &[T], out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&(size_of_val(items) as u64).to_le_bytes())?;
    out.write_all(bytemuck::cast_slice(items))
}

fn take<T: Pod>(bytes: &mut &[u8]) -> Option<Vec<T>> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (items, rest) = rest.split_at_checked(u64::from_le_bytes(*length) as usize)?;
    *bytes = rest;
    Some(items.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
}
