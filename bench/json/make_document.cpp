// The three documents. Their values are random, so that no branch predictor learns them.
#include "library.h"

#include <array>
#include <charconv>
#include <string>
#include <string_view>

namespace {

using namespace std::string_view_literals;

constexpr std::array ROLES{"player"sv, "enemy"sv, "pickup"sv, "trigger"sv, "scenery"sv};
constexpr std::array TAGS{"solid"sv, "animated"sv, "lit"sv, "breakable"sv, "casts-shadow"sv};
constexpr std::array WORDS{"the"sv,     "of"sv,     "a"sv,    "lantern"sv, "and"sv,   "harbour"sv,
                           "was"sv,     "to"sv,     "in"sv,   "morning"sv, "river"sv, "nobody"sv,
                           "quietly"sv, "across"sv, "then"sv, "station"sv, "old"sv,   "remember"sv};
constexpr std::array RARE_WORDS{"café"sv, "naïve"sv, "größer"sv, "привет"sv,  "東京"sv,
                                "—"sv,    "🙂"sv,  "\n"sv,     "\"yes\""sv, "C:\\maps"sv};

class Maker {
  public:
    Maker(std::string &text, Digest *digest) : text_(text), digest_(digest) {}

    // About 180 bytes: integers, short strings and reals, an enum, an optional and small lists.
    void entity() {
        number("{\"id\": ", int64_t(below(10'000'000'000)));
        string(", \"name\": ", std::string(pick(WORDS)) + "-" + std::to_string(below(100'000)));
        string(", \"role\": ", pick(ROLES));
        bool visible = below(3) != 0;
        text_ += visible ? ", \"visible\": true" : ", \"visible\": false";
        digest_number(digest_, visible);
        number(", \"position\": {\"x\": ", double(below(1'000'000)) / 100);
        number(", \"y\": ", double(below(1'000'000)) / 100);
        text_ += "}";
        if (below(2)) {
            number(", \"health\": ", below(1000));
        }
        for (size_t i = 0, count = 1 + below(3); i < count; i++) {
            string(i ? ", " : ", \"tags\": [", pick(TAGS));
        }
        for (size_t i = 0, count = 1 + below(8); i < count; i++) {
            number(i ? ", " : "], \"tiles\": [", below(2000));
        }
        text_ += "]}";
    }

    // Degrees to the full precision of a double, which takes 15 to 17 digits.
    void outline() {
        for (size_t i = 0, count = 20 + below(400); i < count; i++) {
            number(i ? "," : "{\"coordinates\": [",
                   double(below(1ULL << 53)) * 0x1p-53 * 360 - 180);
        }
        text_ += "]}";
    }

    // Some 300 bytes of prose. One word in 25 is not ASCII or needs an escape.
    void post() {
        string("{\"author\": ", std::string(pick(WORDS)) + "_" + std::to_string(below(1000)));
        std::string body;
        for (size_t count = 3 + below(100); count > 0; count--) {
            body += below(25) ? pick(WORDS) : pick(RARE_WORDS);
            body += count > 1 ? ' ' : '.';
        }
        string(", \"body\": ", body);
        text_ += "}";
    }

  private:
    uint64_t below(uint64_t limit) {
        state_ ^= state_ << 13;
        state_ ^= state_ >> 7;
        state_ ^= state_ << 17;
        return state_ % limit;
    }

    template <size_t N> std::string_view pick(const std::array<std::string_view, N> &words) {
        return words[below(N)];
    }

    template <typename Number> void number(std::string_view before, Number value) {
        std::array<char, 32> digits{};
        char *end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
        text_.append(before).append(digits.data(), end);
        digest_number(digest_, double(value));
    }

    void string(std::string_view before, std::string_view value) {
        text_.append(before) += '"';
        for (char c : value) {
            if (c == '"' || c == '\\' || c == '\n') {
                text_ += '\\';
            }
            text_ += c == '\n' ? 'n' : c;
        }
        text_ += '"';
        digest_text(digest_, value.data(), value.size());
    }

    std::string &text_;
    Digest *digest_;
    uint64_t state_ = 0x2545F4914F6CDD1D;
};

struct Kind {
    std::string_view name, key;
    void (Maker::*item)();
};

constexpr std::array KINDS{
    Kind{"records", "entities", &Maker::entity},
    Kind{"reals", "outlines", &Maker::outline},
    Kind{"text", "posts", &Maker::post},
};

} // namespace

Text make_document(const char *kind, size_t size, Digest *digest) {
    static std::string text;
    for (const auto &[name, key, item] : KINDS) {
        if (name == kind) {
            Maker maker(text, digest);
            text.reserve(size + 10'000);
            text.append("{\"").append(key).append("\": [");
            for (const char *before = "\n"; text.size() < size; before = ",\n") {
                text += before;
                (maker.*item)();
            }
            text.append("\n]}\n").append(TEXT_PADDING, '\0');
            return {text.data(), text.size() - TEXT_PADDING};
        }
    }
    return {};
}
