#include <algorithm>

#include "base/process.h"
#include "convert/readers.h"

namespace sayso::convert {
namespace {

constexpr Program kFfmpeg{"ffmpeg", "apt install ffmpeg", "brew install ffmpeg"};
constexpr const char* kSound = "sound.wav";
constexpr std::string_view kPlaceholder = "{}";

/// No playlists, which would have ffmpeg open other files and addresses.
constexpr const char* kContainers =
    "aac,aiff,amr,asf,avi,caf,flac,flv,matroska,mov,mp3,mpeg,mpegts,ogg,wav";

Arguments command_for(Arguments transcriber, const Path& sound) {
  bool names_sound = false;
  for (std::string& argument : transcriber) {
    argument = expand_home(argument);
    if (const std::size_t at = argument.find(kPlaceholder); at != std::string::npos) {
      argument.replace(at, kPlaceholder.size(), sound);
      names_sound = true;
    }
  }
  if (!names_sound) {
    throw Error(Failure::system, "audio and video need a transcriber that takes a WAV file",
                "set `transcriber` in config.toml to a command that prints the words of \"{}\", "
                "such as [\"whisper-cli\", \"-m\", \"~/ggml-base.bin\", \"-nt\", \"-f\", \"{}\"]");
  }
  if (!is_installed(transcriber.front())) {
    throw Error(Failure::system, "the transcriber " + transcriber.front() + " is not installed",
                "install it, or give its full path in the setting `transcriber`");
  }
  return transcriber;
}

}  // namespace

Reading read_speech(Job& job, const Arguments& transcriber) {
  Arguments command = command_for(transcriber, job.folder() / kSound);
  job.run(kFfmpeg, {"-nostdin",      "-loglevel",
                    "quiet",         "-protocol_whitelist",
                    "file",          "-format_whitelist",
                    kContainers,     "-i",
                    kInput,          "-vn",
                    "-ac",           "1",
                    "-ar",           "16000",
                    "-c:a",          "pcm_s16le",
                    "-map_metadata", "-1",
                    "-bitexact",     kSound});
  auto words = job.try_run_own(std::move(command));
  if (!words) {
    throw Error(Failure::system, "the transcriber failed",
                "try the command in `transcriber` on a WAV file, or raise `extractor_megabytes`");
  }
  return {std::move(*words)};
}

}  // namespace sayso::convert
