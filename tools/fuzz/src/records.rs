#![no_main]

use netdot::record;
use netdot::wire::Address;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    for read in record::read_all(&text) {
        match read {
            Ok(record) => assert_eq!(record::read_all(&record.to_string()).collect::<Vec<_>>(), [Ok(record)]),
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
    if let Ok(address) = Address::parse(&text, 1) {
        assert_eq!(address.to_string().parse(), Ok(address));
    }
});
