//! A WGL context, on Windows. It has to have a window, so it gets one that is never shown.

use crate::error::Result;
use crate::gpu::no_opengl;
use crate::gpu::window::core_profile;
use glutin::api::wgl::{context::PossiblyCurrentContext, display::Display, surface::Surface};
use glutin::config::ConfigTemplateBuilder;
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, WindowSurface};
use raw_window_handle::{RawWindowHandle, Win32WindowHandle, WindowsDisplayHandle};
use std::num::{NonZeroIsize, NonZeroU32};
use std::ptr::null;
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CS_OWNDC, CreateWindowExW, DefWindowProcW, DestroyWindow, RegisterClassW, WNDCLASSW, WS_POPUP,
};

/// The fields drop in order, so the window goes last.
pub struct Context {
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    pub display: Display,
    _window: HiddenWindow,
}

impl Context {
    pub fn open() -> Result<Self> {
        Self::open_in(HiddenWindow::new().map_err(no_opengl)?).map_err(no_opengl)
    }

    fn open_in(window: HiddenWindow) -> std::result::Result<Self, Box<dyn std::error::Error>> {
        let handle = RawWindowHandle::Win32(window.0);
        let template = ConfigTemplateBuilder::new().compatible_with_native_window(handle).build();
        let attributes =
            SurfaceAttributesBuilder::<WindowSurface>::new().build(handle, NonZeroU32::MIN, NonZeroU32::MIN);
        // SAFETY: the handle is the window's, and that outlives the surface and the context.
        unsafe {
            let display = Display::new(WindowsDisplayHandle::new().into(), Some(handle))?;
            let config = display.find_configs(template)?.next().ok_or("the device has no usable config")?;
            let surface = display.create_window_surface(&config, &attributes)?;
            let context =
                display.create_context(&config, &core_profile().build(Some(handle)))?.make_current(&surface)?;
            Ok(Self { context, surface, display, _window: window })
        }
    }

    pub fn is_current(&self) -> bool {
        self.context.is_current()
    }

    pub fn make_current(&self) {
        _ = self.context.make_current(&self.surface);
    }
}

struct HiddenWindow(Win32WindowHandle);

impl HiddenWindow {
    fn new() -> std::io::Result<Self> {
        let name = windows_sys::w!("cityloom offscreen");
        // SAFETY: the name is static and ends in 0, and zero is the default for each other field of the class.
        unsafe {
            let module = GetModuleHandleW(null());
            let class = WNDCLASSW {
                style: CS_OWNDC,
                lpfnWndProc: Some(DefWindowProcW),
                hInstance: module,
                lpszClassName: name,
                ..std::mem::zeroed()
            };
            // It fails once the class exists. Any other failure shows in the next call.
            RegisterClassW(&class);
            let window = CreateWindowExW(0, name, name, WS_POPUP, 0, 0, 1, 1, 0, 0, module, null());
            let mut handle =
                Win32WindowHandle::new(NonZeroIsize::new(window).ok_or_else(std::io::Error::last_os_error)?);
            handle.hinstance = NonZeroIsize::new(module);
            Ok(Self(handle))
        }
    }
}

impl Drop for HiddenWindow {
    fn drop(&mut self) {
        // SAFETY: a context cannot leave its thread, so this is the one that made the window.
        unsafe { DestroyWindow(self.0.hwnd.get()) };
    }
}
