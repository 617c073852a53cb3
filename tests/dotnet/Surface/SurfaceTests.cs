using System.Messaging;
using System.Reflection;

namespace Mqport.Tests;

/// <summary>Compares the assembly's public surface with members.txt, less left-out.txt.</summary>
static class SurfaceTests
{
    const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    static readonly string[] Api = Lines("members.txt");
    static readonly string[] LeftOut = [.. Lines("left-out.txt").Select(line => line[..line.IndexOf(" -- ")])];

    [Test]
    static void EachMemberExistsOrIsNamedAsLeftOut() =>
        None(Api.Except(Ours(inherited: true)).Where(line => !LeftOut.Any(name => Covers(name, line))), "Missing");

    [Test]
    static void WhatIsNamedAsLeftOutIsInTheApiAndNotHere()
    {
        var ours = Ours(inherited: true).ToList();
        None(LeftOut.Where(name => ours.Any(line => Covers(name, line))), "Named as left out, but here");
        None(LeftOut.Where(name => !Api.Any(line => Covers(name, line))), "Named as left out, but not in the API");
    }

    [Test]
    static void NothingIsPublicThatTheApiLacks() => None(Ours(inherited: false).Except(Api), "Not in the API");

    static void None(IEnumerable<string> lines, string fault) =>
        Check.True(!lines.Any(), $"the surfaces agree. {fault}:\n{string.Join('\n', lines)}");

    static bool Covers(string name, string line) =>
        line == name || line.StartsWith(name + ".") || line.StartsWith(name + " : ");

    static string[] Lines(string file) =>
        [.. File.ReadLines(Path.Combine(AppContext.BaseDirectory, "Surface", file))
            .Where(line => line is [not '#', ..])];

    static IEnumerable<string> Ours(bool inherited) => typeof(Message).Assembly.GetExportedTypes()
        .Where(type => type.Namespace != "Mqport.Testing")
        .SelectMany(type => Describe(type, inherited));

    static IEnumerable<string> Describe(Type type, bool inherited)
    {
        string name = type.FullName!.Replace("System.Messaging.", "");
        yield return $"{name} : {type.BaseType?.Name ?? "interface"}";
        if (type.IsDefined(typeof(FlagsAttribute)))
        {
            yield return $"{name} : [Flags]";
        }
        foreach (Type contract in inherited ? type.GetInterfaces() : [])
        {
            yield return $"{name} : {contract.Name}";
        }
        var members = type.IsSubclassOf(typeof(Delegate))
            ? type.GetMember("Invoke")
            : type.GetMembers(inherited ? Any : Any | BindingFlags.DeclaredOnly);
        foreach (string line in members.Select(member => Describe(member, inherited)).OfType<string>())
        {
            yield return $"{name}.{line}";
        }
    }

    /// <summary>Null for what a program cannot see. An override counts as inherited.</summary>
    static string? Describe(MemberInfo member, bool inherited)
    {
        bool Seen(MethodBase? method) =>
            method is { IsPublic: true } or { IsFamily: true } or { IsFamilyOrAssembly: true }
            && (inherited || method is not MethodInfo info || info.GetBaseDefinition() == info);

        return member switch
        {
            FieldInfo { IsPublic: true, IsLiteral: true } field => $"{field.Name} = {field.GetRawConstantValue()}",
            FieldInfo { IsPublic: true, IsSpecialName: false } field =>
                $"{field.Name} : {(field.IsStatic ? "static " : "")}{field.FieldType.Name}",
            PropertyInfo property when Seen(property.GetMethod) || Seen(property.SetMethod) =>
                $"{property.Name} : {Modifiers(property.GetMethod ?? property.SetMethod!)}{property.PropertyType.Name}"
                + (Seen(property.GetMethod) ? " get" : "") + (Seen(property.SetMethod) ? " set" : ""),
            EventInfo happening when Seen(happening.AddMethod) =>
                $"{happening.Name} : event {happening.EventHandlerType!.Name}",
            ConstructorInfo constructor when Seen(constructor) =>
                $"new({Parameters(constructor)}) : {Modifiers(constructor)}Void",
            MethodInfo { IsSpecialName: false } method when Seen(method) =>
                $"{method.Name}({Parameters(method)}) : {Modifiers(method)}{method.ReturnType.Name}",
            _ => null,
        };
    }

    static string Modifiers(MethodBase method) =>
        (method.IsPublic ? "" : "protected ") + (method.IsStatic ? "static " : "");

    static string Parameters(MethodBase method) =>
        string.Join(", ", method.GetParameters().Select(each => $"{each.ParameterType.Name} {each.Name}"));
}
