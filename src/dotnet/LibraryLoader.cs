using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace System.Messaging;

/// <summary>Loads the native library as .NET would, but says what to install if that fails.</summary>
static class LibraryLoader
{
    [ModuleInitializer]
    [SuppressMessage("Usage", "CA2255", Justification = "It must precede every native call of this assembly.")]
    internal static void Register() => NativeLibrary.SetDllImportResolver(typeof(LibraryLoader).Assembly, Load);

    static nint Load(string name, Assembly assembly, DllImportSearchPath? searchPath)
    {
        try
        {
            return NativeLibrary.Load(name, assembly, searchPath);
        }
        catch (DllNotFoundException error)
        {
            throw new DllNotFoundException(
                "mqport's libmqrt.dll.so and libmqport.so.0 could not be loaded. They come in the package " +
                $"Mqport.Messaging, which must have been built for {RuntimeInformation.RuntimeIdentifier}. They need " +
                "SQLite, libpq and libstdc++: on Debian, run `apt-get install libsqlite3-0 libpq5 libstdc++6`. " +
                "The inner exception names the file that is missing.", error);
        }
    }
}
