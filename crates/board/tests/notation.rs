//! Sizes, vertices and diagrams as text.

use tengen_board::{Board, DiagramError, Move, Size, VertexError};

#[test]
fn every_vertex_of_every_size_reads_back() {
    for (width, height) in [(2, 2), (2, 25), (25, 2), (9, 13), (25, 25)] {
        let size = Size::new(width, height).unwrap();
        assert_eq!(size.points().count(), size.area());
        for mv in size.points().map(Move::Play).chain([Move::Pass]) {
            assert_eq!(size.parse_vertex(&size.vertex(mv).to_string().to_lowercase()), Ok(mv));
        }
    }
    let size = Size::STANDARD;
    assert_eq!(size.vertex(size.point(8, 18).unwrap()).to_string(), "J1");
}

#[test]
fn bad_vertices_and_sizes_are_refused() {
    for text in ["", "I5", "A", "5", "A+1", "碁1", "A1 "] {
        assert_eq!(Size::STANDARD.parse_vertex(text), Err(VertexError::Malformed), "{text}");
    }
    for text in ["A0", "A20", "U1", "A99999999999999999999999"] {
        assert_eq!(Size::STANDARD.parse_vertex(text), Err(VertexError::OffBoard), "{text}");
    }
    assert!(Size::square(1).is_err() && Size::new(9, 26).is_err());
}

#[test]
fn a_diagram_reads_back() {
    let text = " 2 . X O\n 1 X . .\n   A B C";
    assert_eq!(text.parse::<Board>().unwrap().to_string(), text);
    assert_eq!("..\n...".parse::<Board>().unwrap_err(), DiagramError::Ragged(2));
    assert_eq!("..\n.?".parse::<Board>().unwrap_err(), DiagramError::Symbol('?'));
}
