using System.ComponentModel;

namespace System.Messaging;

/// <summary>Checks the value that a property of an enumeration's type is set to.</summary>
internal static class EnumArgument
{
    public static T Defined<T>(T value) where T : struct, Enum => Enum.IsDefined(value) ? value : throw Invalid(value);

    public static T Within<T>(T value, int mask) where T : struct, Enum =>
        ((int)(object)value & ~mask) == 0 ? value : throw Invalid(value);

    private static InvalidEnumArgumentException Invalid(Enum value) =>
        new(nameof(value), (int)(object)value, value.GetType());
}
