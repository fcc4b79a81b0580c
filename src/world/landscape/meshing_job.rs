//! The meshing of one tile, set apart for `benches/meshing`.

use super::Tile;
use crate::terrain::mesh_chunk;
use crate::world::World;

impl World {
    pub(crate) fn meshing_job(&self, cell: [i32; 2], fills: bool) -> Box<dyn Fn() -> usize + '_> {
        let survey = self.builder.survey(Tile { level: 0, cell });
        if survey.is_smooth() {
            let voxels = survey.smooth_voxels();
            return Box::new(move || {
                let fresh = fills.then(|| survey.smooth_voxels());
                let meshes = survey.smooth_meshes(fresh.as_ref().unwrap_or(&voxels), self.palette(), true);
                meshes.cubes.iter().chain([&meshes.ground]).map(|(mesh, _)| mesh.triangles()).sum()
            });
        }
        let chunks: Vec<_> = survey.layers().into_iter().map(|layer| (layer, survey.fill(layer))).collect();
        Box::new(move || {
            let mut triangles = 0;
            for (layer, chunk) in &chunks {
                let fresh = fills.then(|| survey.fill(*layer));
                let shade = |block, corner| survey.shade(*layer, block, corner);
                triangles += mesh_chunk(fresh.as_ref().unwrap_or(chunk), true, shade).triangles();
            }
            triangles
        })
    }
}
