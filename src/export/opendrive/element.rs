//! An XML element that is built first and written afterwards.

use crate::export::printable;
use quick_xml::Writer;
use quick_xml::events::{BytesCData, BytesStart, Event};
use std::io::{self, Write};

pub struct Element {
    tag: BytesStart<'static>,
    children: Vec<Element>,
    data: Option<String>,
}

impl Element {
    pub fn new(name: &'static str) -> Self {
        Self { tag: BytesStart::new(name), children: Vec::new(), data: None }
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.tag.push_attribute((name, printable(&value.to_string()).as_str()));
        self
    }

    /// A length or a speed, to a hundredth of a millimetre.
    pub fn metres(self, name: &str, value: f64) -> Self {
        self.with(name, (value * 1e5).round() / 1e5 + 0.0)
    }

    /// An angle, a curvature or a coefficient, which lengths multiply.
    pub fn fine(self, name: &str, value: f64) -> Self {
        self.with(name, (value * 1e11).round() / 1e11 + 0.0)
    }

    /// The coefficients of a cubic, from the constant up.
    pub fn cubic(self, [a, b, c, d]: [f64; 4]) -> Self {
        self.metres("a", a).fine("b", b).fine("c", c).fine("d", d)
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn holding_data(self, data: String) -> Self {
        Self { data: Some(data), ..self }
    }

    pub fn unless_empty(self) -> Option<Self> {
        (!self.children.is_empty()).then_some(self)
    }

    /// With a line's end after it.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let mut writer = Writer::new_with_indent(Vec::new(), b' ', 1);
        self.write(&mut writer)?;
        writeln!(writer.get_mut())?;
        Ok(writer.into_inner())
    }

    fn write(&self, writer: &mut Writer<Vec<u8>>) -> io::Result<()> {
        if self.children.is_empty() && self.data.is_none() {
            return writer.write_event(Event::Empty(self.tag.borrow()));
        }
        writer.write_event(Event::Start(self.tag.borrow()))?;
        self.data.iter().try_for_each(|data| writer.write_event(Event::CData(BytesCData::new(data))))?;
        self.children.iter().try_for_each(|child| child.write(writer))?;
        writer.write_event(Event::End(self.tag.to_end()))
    }
}
