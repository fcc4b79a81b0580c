//! Hands uniforms to a fragment shader through its vertex shader.
//!
//! Mesa 22's llvmpipe gathers each number of a uniform lane by lane for every eight pixels, in some twenty
//! instructions. A flat input takes it three. GLSL marks what is worth relaying with `steady` in place of `uniform`,
//! one name on a line; a program has room for about a hundred such numbers.
//!
//! llvmpipe compiles a routine for each layout of inputs, and keeps only 64. A frame with more compiles them over and over,
//! so passes that fill few pixels keep their uniforms, and share one layout.

use super::shader::Expanded;

/// The type and name in a line such as `steady vec3 sun_direction;`.
fn steady(line: &str) -> Option<(&str, &str)> {
    let (kind, name) = line.trim().strip_prefix("steady ")?.split_once(';')?.0.trim().split_once(' ')?;
    [kind, name].iter().all(|word| word.chars().all(|c| c.is_alphanumeric() || c == '_')).then_some((kind, name))
}

/// Makes plain uniforms of a stage's steady ones.
pub fn keep(stage: &mut Expanded) {
    stage.rewrite(|line| steady(line).map(|(kind, name)| format!("uniform {kind} {name};")));
}

/// Makes flat inputs of the fragment shader's steady uniforms. The linker drops those that it does not use.
pub fn relay(vertex: &mut Expanded, fragment: &mut Expanded) {
    keep(vertex);
    let (mut declarations, mut copies) = (String::new(), String::new());
    fragment.rewrite(|line| {
        let (kind, name) = steady(line)?;
        if !vertex.uniforms().any(|known| known == name) {
            declarations += &format!("uniform {kind} {name};\n");
        }
        declarations += &format!("flat out {kind} relayed_{name};\n");
        copies += &format!("relayed_{name} = {name}; ");
        Some(format!("flat in {kind} relayed_{name};\n#define {name} relayed_{name}"))
    });
    vertex.rewrite(|line| line.starts_with("#version").then(|| format!("{line}\n#define main unrelayed_main")));
    vertex.text += &format!("#undef main\n{declarations}void main() {{ unrelayed_main(); {copies}}}\n");
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::Shader;

    #[test]
    fn a_relayed_shader_keeps_its_uniforms_and_its_line_numbers() {
        let expand = |shader: Shader| shader.expand(&Default::default()).unwrap();
        let mut vertex = expand(Shader::new("screen.vert"));
        let mut fragment = expand(Shader::new("custom.frag").with_material("mine.glsl", "// fine\nbroken"));
        relay(&mut vertex, &mut fragment);
        assert_eq!(steady("steady = 1.0;"), None);
        assert!(
            vertex.uniforms().any(|name| name == "view_near") && fragment.uniforms().all(|name| name != "view_near")
        );
        let line = fragment.text.lines().position(|line| line == "broken").unwrap() + 1;
        assert_eq!(fragment.locate(&format!("0:{line}(3): oops")), "mine.glsl:2: oops");
    }
}
