#pragma once

#include <autoconv/converter.hpp>
#include <autoconv/detector.hpp>
#include <autoconv/encoding.hpp>
#include <autoconv/fault.hpp>
#include <autoconv/filter.hpp>
#include <autoconv/stream.hpp>
#include <autoconv/transcoder.hpp>
#include <autoconv/url.hpp>
