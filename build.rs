fn main() {
    #[cfg(feature = "window")]
    {
        // The window's tests find controls through the debug information.
        let is_debug = std::env::var("PROFILE").is_ok_and(|profile| profile == "debug");
        let config = slint_build::CompilerConfiguration::new().with_style("fluent".into()).with_debug_info(is_debug);
        slint_build::compile_with_config("ui/app.slint", config).expect("the markup compiles");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
